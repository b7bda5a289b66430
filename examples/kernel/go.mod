module example.com/kernel

go 1.26.0

require github.com/cantrip-cards/cantrip v0.0.0

require (
	github.com/Masterminds/semver/v3 v3.5.0 // indirect
	github.com/rivo/uniseg v0.4.7 // indirect
	github.com/tailscale/hujson v0.0.0-20260727124030-b80ff77dac4f // indirect
	github.com/traefik/yaegi v0.16.1 // indirect
	golang.org/x/text v0.44.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
)

replace github.com/cantrip-cards/cantrip => ../..
