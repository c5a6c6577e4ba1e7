package review

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/lifecheck/lifecheck/internal/report/html"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

//go:embed page
var page embed.FS

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, page, "page/review.html")
	})
	mux.Handle("GET /page/", http.FileServerFS(page))
	mux.Handle("GET /page/report.css", constant("text/css", string(html.Style())))
	mux.Handle("GET /page/boards.js", constant("text/javascript", string(html.BoardsScript())))

	mux.Handle("GET /class", answer(s.class))
	mux.Handle("GET /student", answer(func(r *http.Request) (studentView, error) { return s.student(idOf(r)) }))
	mux.Handle("GET /runs", answer(s.runs))
	mux.Handle("GET /file", answer(s.file))
	mux.HandleFunc("GET /description", s.description)
	mux.HandleFunc("GET /original", s.original)

	mux.Handle("POST /marks", answer(posted(s.setMarks)))
	mux.Handle("POST /try", answer(posted(s.try)))
	mux.Handle("POST /keep", answer(posted(s.keep)))
	mux.Handle("POST /locate", answer(posted(s.locate)))
	mux.Handle("POST /download", answer(s.download))
	return mux
}

func idOf(r *http.Request) string { return r.URL.Query().Get("id") }

func constant(mediaType, text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { send(w, mediaType, text) }
}

func send(w http.ResponseWriter, mediaType, text string) {
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	// This fails only if the browser has gone, and then there is nobody to tell.
	_, _ = io.WriteString(w, text)
}

// answer sends a value as JSON, or an error as the text that the page shows.
func answer[Value any](get func(*http.Request) (Value, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		value, err := get(r)
		var data []byte
		if err == nil {
			data, err = json.Marshal(value)
		}
		if err != nil {
			refuse(w, err)
			return
		}
		send(w, "application/json", string(data))
	}
}

// posted reads a request's JSON for a function that takes it.
func posted[Request, Value any](do func(context.Context, Request) (Value, error)) func(*http.Request) (Value, error) {
	return func(r *http.Request) (value Value, err error) {
		var request Request
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			return value, err
		}
		return do(r.Context(), request)
	}
}

// errChanged is the error for a change that would overwrite somebody else's.
var errChanged = errors.New("was changed meanwhile, in another program or tab")

func refuse(w http.ResponseWriter, err error) {
	status := http.StatusUnprocessableEntity
	if errors.Is(err, errChanged) {
		status = http.StatusConflict
	}
	http.Error(w, message.Printable(err.Error()), status)
}
