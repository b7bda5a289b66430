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
	// An address may start matches at 1/requestsPerMatch of its rate of requests, and matchBurst of
	// them at once.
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
	// botSlot is how long a bot may keep others from thinking, and think how long it may take in
	// all.
	botSlot, think time.Duration
}

var defaultTimeouts = timeouts{
	read: 10 * time.Second, write: 30 * time.Second, wait: 25 * time.Second, idle: 2 * time.Minute,
	botSlot: time.Second / 2, think: 20 * time.Second,
}

// A limiter has rate limits for each network that a request has lately come from.
type limiter struct {
	rate      int
	mu        sync.Mutex
	byNetwork map[netip.Prefix]rateLimits
}

type rateLimits struct{ requests, matches *rate.Limiter }

func (l *limiter) limitsFor(r *http.Request) rateLimits {
	from, _ := netip.ParseAddrPort(r.RemoteAddr)
	address := from.Addr().Unmap()
	// One subscriber has a whole network of IPv6 addresses.
	network, _ := address.Prefix(min(address.BitLen(), 64))
	l.mu.Lock()
	defer l.mu.Unlock()
	a, ok := l.byNetwork[network]
	if !ok {
		if l.byNetwork == nil {
			l.byNetwork = map[netip.Prefix]rateLimits{}
		}
		// A page of the table takes some twenty requests, whatever the rate.
		a = rateLimits{rate.NewLimiter(rate.Limit(l.rate), max(2*l.rate, 50)), rate.NewLimiter(rate.Limit(l.rate)/requestsPerMatch, matchBurst)}
		l.byNetwork[network] = a
	}
	return a
}

func (l *limiter) allowRequest(r *http.Request) error {
	if l.rate > 0 && !l.limitsFor(r).requests.Allow() {
		return apiErrorf(tooFast, "too many requests: the limit is %d a second", l.rate)
	}
	return nil
}

func (l *limiter) allowMatch(r *http.Request) error {
	if l.rate > 0 && !l.limitsFor(r).matches.Allow() {
		return apiErrorf(tooFast, "too many new matches: the limit is %g a minute", float64(60*l.rate)/requestsPerMatch)
	}
	return nil
}

// dropIdle forgets the networks whose token buckets are full again.
func (l *limiter) dropIdle() {
	isFull := func(l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) }
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.byNetwork, func(_ netip.Prefix, a rateLimits) bool { return isFull(a.requests) && isFull(a.matches) })
}

func (s *Server) rateLimited(next http.Handler) http.Handler {
	return s.endpoint(func(w http.ResponseWriter, r *http.Request) error {
		err := s.limiter.allowRequest(r)
		if err == nil {
			next.ServeHTTP(w, r)
		}
		return err
	})
}
