package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
)

// relay stands between truedrift and the API server, to count requests and to play a sick server.
type relay struct {
	server *httptest.Server
	// login is the flag that sends truedrift here.
	login string

	mutex                  sync.Mutex
	gets, lists            int
	inFlight, mostInFlight int
}

// fault answers a request for objects in the server's place, or returns false.
type fault func(w http.ResponseWriter, query url.Values, count int) bool

func (n namespace) newRelay(fault fault) *relay {
	r := &relay{}
	r.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, in *http.Request) {
		if in.Method != http.MethodGet {
			n.t.Errorf("truedrift sent %s %s", in.Method, in.URL)
		}
		if in.URL.Path != "/api/v1" {
			count := r.enter(in.URL.Query().Has("limit"))
			defer r.leave()
			if fault != nil && fault(w, in.URL.Query(), count) {
				return
			}
		}
		n.forward(w, in.URL)
	}))
	n.t.Cleanup(r.server.Close)
	r.login = "--kubeconfig=" + writeFile(n.t, n.t.TempDir(), "kubeconfig", fmt.Sprintf(`
current-context: relay
clusters: [{name: relay, cluster: {server: %q}}]
contexts: [{name: relay, context: {cluster: relay}}]
`, r.server.URL))
	return r
}

func (n namespace) forward(w http.ResponseWriter, address *url.URL) {
	var body any
	if err := n.Get(address.RequestURI(), &body); err != nil {
		n.t.Errorf("GET %s: %v", address, err)
	}
	fmt.Fprint(w, encode(n.t, body))
}

func (r *relay) enter(list bool) (count int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if list {
		r.lists++
	} else {
		r.gets++
	}
	r.inFlight++
	r.mostInFlight = max(r.mostInFlight, r.inFlight)
	return r.gets + r.lists
}

func (r *relay) leave() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.inFlight--
}

// requests stops the relay, and says what it was asked for.
func (r *relay) requests() string {
	r.server.Close()
	return fmt.Sprintf("%d lists, %d gets", r.lists, r.gets)
}

func TestDiffListsManyAndGetsFew(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	n.createConfigMaps(600)
	for _, test := range []struct {
		first, end, code  int
		actions, requests string
	}{
		{0, 3, 0, "map[none:3]", "0 lists, 3 gets"},
		{0, 602, 1, "map[create:2 none:600]", "2 lists, 0 gets"},
		// The first page shows that the rest of the list would cost more than the gets.
		{590, 600, 0, "map[none:10]", "1 lists, 10 gets"},
	} {
		r := n.newRelay(nil)
		diff := n.diff(configMaps(test.first, test.end), r.login)
		want(t, "the actions", actions(t, diff, test.code), test.actions)
		want(t, "the requests", r.requests(), test.requests)
	}

	r := n.newRelay(func(w http.ResponseWriter, query url.Values, _ int) bool {
		if query.Has("continue") {
			http.Error(w, "the list has expired", http.StatusGone)
		}
		return query.Has("continue")
	})
	want(t, "the actions", actions(t, n.diff(configMaps(0, 600), r.login), 0), "map[none:600]")
	want(t, "the requests", r.requests(), "2 lists, 100 gets")
	if r.mostInFlight > 16 {
		t.Errorf("%d requests were in flight at once", r.mostInFlight)
	}
}

func TestDiffListsOnceAcrossManyNamespaces(t *testing.T) {
	t.Parallel()
	var manifests string
	var n namespace
	for range 8 {
		n = newNamespace(t)
		n.create(n.ref("v1", "LimitRange", "spread"))
		manifests += "---\n" + encode(t, n.ref("v1", "LimitRange", "spread")) + "\n"
	}
	r := n.newRelay(nil)
	want(t, "the actions", actions(t, n.diff(manifests, r.login), 0), "map[none:8]")
	want(t, "the requests", r.requests(), "1 lists, 0 gets")
}

func TestDiffAsksABusyServerAgain(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	n.createConfigMaps(1)
	r := n.newRelay(func(w http.ResponseWriter, _ url.Values, count int) bool {
		if count < 3 {
			w.WriteHeader(http.StatusTooManyRequests)
		}
		return count < 3
	})
	n.diff(configMaps(0, 1), r.login).ok(t)
	want(t, "the requests", r.requests(), "0 lists, 3 gets")
}

func TestDiffFailsOnAnObjectThatItCannotRead(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	n.createConfigMaps(10)
	for _, code := range []int{200, 401, 403, 404, 429, 500, 503} {
		r := n.newRelay(func(w http.ResponseWriter, _ url.Values, _ int) bool {
			w.Header().Set("Retry-After", "0")
			http.Error(w, "{}", code)
			return true
		})
		for _, count := range []int{1, 10} {
			failure := n.diff(configMaps(0, count), r.login).exits(t, 2)
			wantText(t, strings.ToLower(failure.stderr), "configmap")
			want(t, "the report", failure.stdout, "")
		}
	}
	gone := n.newRelay(nil)
	gone.server.Close()
	wantText(t, n.diff(configMaps(0, 1), gone.login).exits(t, 2).stderr, gone.server.URL)
}
