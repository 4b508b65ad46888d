package serve

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"time"
)

// reply sends what answer returns.
func (s *Server) reply(w http.ResponseWriter, answer Later) {
	status := http.StatusOK
	result, err := try(func() (any, error) { return encode(answer()) })
	raw, _ := result.(Raw)
	if err != nil {
		refusal := Error{Status: http.StatusBadRequest, Message: err.Error()}
		if known, ok := errors.AsType[*Error](err); ok {
			refusal.Status, refusal.Field = cmp.Or(known.Status, refusal.Status), known.Field
		}
		status = refusal.Status
		raw, _ = encode(refusal, nil) // strings always encode
	}
	w.Header().Set("Content-Type", raw.Type)
	w.Header().Set("Content-Length", strconv.Itoa(len(raw.Body)))
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(s.Limits.Transfer))
	w.WriteHeader(status)
	_, _ = w.Write(raw.Body) // a client that has gone cannot be told
}

func encode(result any, err error) (Raw, error) {
	if err != nil {
		return Raw{}, err
	}
	switch r := result.(type) {
	case Raw:
		return r, nil
	case Later:
		return encode(r())
	case nil:
		result = struct{}{}
	}
	body, err := json.Marshal(result)
	if err != nil {
		return Raw{}, Errorf(http.StatusInternalServerError, "the answer cannot be written as JSON: %v", err)
	}
	return Raw{Type: "application/json", Body: append(body, '\n')}, nil
}
