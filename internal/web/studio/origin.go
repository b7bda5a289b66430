package studio

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// forbiddenReason says why a request may not reach a studio that listens on a host, if it may not.
// The studio writes files, so no other site's page may speak to it through a browser.
func forbiddenReason(r *http.Request, listening string) string {
	if !ownHost((&url.URL{Host: r.Host}).Hostname(), listening) {
		return "this studio does not answer to that host name: open the address that it printed"
	}
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	followedLink := r.Method == http.MethodGet && r.URL.Path == "/"
	if origin != "" && !strings.EqualFold(origin, "http://"+r.Host) || (site == "cross-site" || site == "same-site") && !followedLink {
		return "this studio answers only its own pages"
	}
	return ""
}

// ownHost guards against DNS rebinding: it admits no name that another site's DNS could point here.
func ownHost(host, listening string) bool {
	if strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, listening) {
		return true
	}
	asked, err := netip.ParseAddr(host)
	bound, _ := netip.ParseAddr(listening)
	return err == nil && (asked.IsLoopback() || bound.IsUnspecified())
}
