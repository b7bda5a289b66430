//go:build unix

package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	natsd "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
)

func fileWith(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// An authSetup configures a server to admit only clients that have the flags that it returns.
type authSetup func(*testing.T, *natsd.Options) []string

func mutualTLS(t *testing.T, o *natsd.Options) []string {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))})
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))})
	o.TLSConfig = &tls.Config{
		Certificates: []tls.Certificate{must(tls.X509KeyPair(certPEM, keyPEM))}, ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: x509.NewCertPool(),
	}
	o.TLSConfig.ClientCAs.AppendCertsFromPEM(certPEM)
	cert := fileWith(t, certPEM)
	return []string{"--nats-ca", cert, "--nats-cert", cert, "--nats-key", fileWith(t, keyPEM)}
}

func nkey(t *testing.T, o *natsd.Options) []string {
	user := must(nkeys.CreateUser())
	o.Nkeys = []*natsd.NkeyUser{{Nkey: must(user.PublicKey())}}
	return []string{"--nats-nkey", fileWith(t, must(user.Seed()))}
}

func credentials(t *testing.T, o *natsd.Options) []string {
	operator, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	o.TrustedOperators = []*jwt.OperatorClaims{must(jwt.DecodeOperatorClaims(must(jwt.NewOperatorClaims(must(operator.PublicKey())).Encode(operator))))}
	o.AccountResolver, o.SystemAccount = &natsd.MemAccResolver{}, must(must(nkeys.CreateAccount()).PublicKey())
	games := jwt.NewAccountClaims(must(account.PublicKey()))
	games.Limits.JetStreamLimits = jwt.JetStreamLimits{DiskStorage: -1, MemoryStorage: -1}
	for _, claims := range []*jwt.AccountClaims{games, jwt.NewAccountClaims(o.SystemAccount)} {
		if err := o.AccountResolver.Store(claims.Subject, must(claims.Encode(operator))); err != nil {
			t.Fatal(err)
		}
	}
	token := must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account))
	return []string{"--nats-creds", fileWith(t, must(jwt.FormatUserConfig(token, must(user.Seed()))))}
}

func TestServersWithAuthentication(t *testing.T) {
	for name, setUp := range map[string]authSetup{"TLS": mutualTLS, "nkey": nkey, "credentials": credentials} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var flags []string
			s := startServer(t, func(o *natsd.Options) { flags = setUp(t, o) })
			sim := []string{"sim", "eights", "--games", "10", "--nats", s.ClientURL()}
			start(t, sim...).await("cannot connect").output(2)
			start(t, append([]string{"worker", "--nats", s.ClientURL()}, flags...)...)
			if report := start(t, slices.Concat(sim, flags)...).output(0); !strings.Contains(report, "10 games") {
				t.Errorf("the report is %s", report)
			}
		})
	}
}

func TestWrongCallsAreExplained(t *testing.T) {
	t.Parallel()
	guarded := startServer(t, func(o *natsd.Options) { o.Username, o.Password = "ann", "right" })
	plain := startServer(t, func(o *natsd.Options) { o.JetStream = false })
	url := strings.Replace(guarded.ClientURL(), "//", "//ann:hunter2@", 1)
	for call, want := range map[string]string{
		"worker":                                   "--nats is missing",
		"worker --nats " + url:                     "Authorization Violation",
		"worker --nats " + plain.ClientURL():       "start it with --jetstream",
		"sim eights --batch 5":                     "--nats needs the server's URL",
		"sim eights --batch 0 --nats " + url:       "--batch must be at least 1",
		"sim eights --workers 2 --nats " + url:     "its own --workers",
		"sim eights --nats-creds no --nats " + url: "no such file",
	} {
		p := start(t, strings.Fields(call)...).await(want)
		p.output(2)
		if strings.Contains(p.log(), "hunter2") {
			t.Errorf("%s shows the password: %s", call, p.log())
		}
	}
}
