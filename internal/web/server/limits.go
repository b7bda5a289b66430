package server

import (
	"maps"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// maxRequest bounds a request's head, its body, and a socket's message.
	maxRequest = 16 << 10
	maxName    = 40
	// maxWatchers bounds the sockets and waiting requests of a seat.
	maxWatchers   = 8
	maxSpectators = 256
	// An address may start a match for every requestsPerMatch that it may make, and matchBurst at once.
	requestsPerMatch = 100
	matchBurst       = 20
)

type timeouts struct {
	// read bounds a request and a socket's first message, and write a reply.
	read, write time.Duration
	// wait bounds a waiting request, and is the time between a socket's pings.
	wait time.Duration
	// idle is how long an unused connection or match stays in memory.
	idle time.Duration
	// turn is how long a bot may keep others from thinking, and think how long it may go on.
	turn, think time.Duration
}

var usualTimeouts = timeouts{
	read: 10 * time.Second, write: 30 * time.Second, wait: 25 * time.Second, idle: 2 * time.Minute,
	turn: time.Second / 2, think: 20 * time.Second,
}

// A limiter has an allowance for each address that was heard from lately.
type limiter struct {
	rate       int
	mu         sync.Mutex
	allowances map[netip.Prefix]allowance
}

type allowance struct{ requests, matches *rate.Limiter }

func (l *limiter) of(r *http.Request) allowance {
	from, _ := netip.ParseAddrPort(r.RemoteAddr)
	address := from.Addr().Unmap()
	// One subscriber has a whole network of IPv6 addresses.
	network, _ := address.Prefix(min(address.BitLen(), 64))
	l.mu.Lock()
	defer l.mu.Unlock()
	a, ok := l.allowances[network]
	if !ok {
		if l.allowances == nil {
			l.allowances = map[netip.Prefix]allowance{}
		}
		// A page of the table takes some twenty requests, whatever the rate.
		a = allowance{rate.NewLimiter(rate.Limit(l.rate), max(2*l.rate, 50)), rate.NewLimiter(rate.Limit(l.rate)/requestsPerMatch, matchBurst)}
		l.allowances[network] = a
	}
	return a
}

func (l *limiter) allowRequest(r *http.Request) error {
	if l.rate > 0 && !l.of(r).requests.Allow() {
		return refusef(tooFast, "too many requests: the limit is %d a second", l.rate)
	}
	return nil
}

func (l *limiter) allowMatch(r *http.Request) error {
	if l.rate > 0 && !l.of(r).matches.Allow() {
		return refusef(tooFast, "too many new matches: the limit is %g a minute", float64(60*l.rate)/requestsPerMatch)
	}
	return nil
}

// forget drops the allowances that are whole again.
func (l *limiter) forget() {
	whole := func(l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) }
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.allowances, func(_ netip.Prefix, a allowance) bool { return whole(a.requests) && whole(a.matches) })
}

func (s *Server) limited(next http.Handler) http.Handler {
	return s.endpoint(func(w http.ResponseWriter, r *http.Request) error {
		err := s.limiter.allowRequest(r)
		if err == nil {
			next.ServeHTTP(w, r)
		}
		return err
	})
}
