package truedrift

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"reflect"
	"testing"
)

// sharedCase is a case from the files that every host runs.
type sharedCase struct {
	Name, Desired, Live, Rules string
	Options                    Options
	Expect, Error              json.RawMessage
}

func TestSharedCases(t *testing.T) {
	runtime := load(t, Config{MemoryLimit: 64 << 20})
	for _, c := range sharedCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			diff, err := c.run(t.Context(), runtime)
			var refusal *Error
			switch {
			case errors.As(err, &refusal):
				assertJSON(t, refusal, c.Error)
			case err != nil:
				t.Fatal(err)
			default:
				assertJSON(t, diff, c.Expect)
			}
		})
	}
}

func (c sharedCase) run(ctx context.Context, runtime *Runtime) (*Diff, error) {
	engine, err := runtime.NewEngine(ctx, Text(c.Rules))
	if err != nil {
		return nil, err
	}
	defer engine.Close(ctx)
	return engine.Diff(ctx, Text(c.Desired), Text(c.Live), c.Options)
}

func sharedCases(t *testing.T) (cases []sharedCase) {
	folder := os.DirFS("../tests/cases")
	err := fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".json" {
			return err
		}
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return err
		}
		var file struct{ Cases []sharedCase }
		err = json.Unmarshal(text, &file)
		cases = append(cases, file.Cases...)
		return err
	})
	if err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	return cases
}

func assertJSON(t *testing.T, value any, want []byte) {
	t.Helper()
	got, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	if len(want) == 0 || !reflect.DeepEqual(decode(t, got), decode(t, want)) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// decode keeps numbers as text, so that large integers compare exactly.
func decode(t *testing.T, text []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatal(err)
	}
	return value
}
