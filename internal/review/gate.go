package review

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"strings"
)

// pagePolicy lets the page load its own files and nothing else.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; frame-src 'self'; " +
	"img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// maxRequest is far past the gradebook of the largest class.
const maxRequest = 64 << 20

// gate lets through only the requests of the page itself. The token is the first part of every path.
// It is not a cookie, which a browser would send to every other port of this machine too.
type gate struct {
	host, token string
	inside      http.Handler
}

func newGate(host string, inside http.Handler) gate {
	token := rand.Text()
	// A browser leaves out the usual port.
	return gate{strings.TrimSuffix(host, ":80"), token, http.StripPrefix("/"+token, inside)}
}

func (g gate) url() string { return "http://" + g.host + "/" + g.token + "/" }

func (g gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", pagePolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("X-DNS-Prefetch-Control", "off")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")

	token, _, hasPath := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	hasToken := subtle.ConstantTimeCompare([]byte(token), []byte(g.token)) == 1
	origin := r.Header.Get("Origin")
	// Another host is a site whose name has been made to lead to this machine.
	isOwn := r.Host == g.host && (origin == "" || origin == "http://"+g.host)
	switch {
	case !hasToken || !isOwn:
		http.Error(w, "Open the whole address that was printed in the terminal.", http.StatusForbidden)
	case !hasPath:
		http.Redirect(w, r, g.url(), http.StatusFound)
	default:
		r.Body = http.MaxBytesReader(w, r.Body, maxRequest)
		g.inside.ServeHTTP(w, r)
	}
}
