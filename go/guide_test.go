package truedrift

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

func TestTheGuidesProgramPrintsWhatItShows(t *testing.T) {
	guide, err := os.ReadFile("../docs/embedding.md")
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?s)```go\n(.*?)```\n\n```text\n(.*?)```").FindSubmatch(guide)
	if example == nil {
		t.Fatal("the guide has no Go program with its output")
	}

	folder := t.TempDir()
	files := map[string][]byte{"main.go": example[1], "truedrift.wasm": readComponent(t)}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	output, err := exec.Command("go", "run", filepath.Join(folder, "main.go")).CombinedOutput()
	if err != nil || string(output) != string(example[2]) {
		t.Fatalf("it printed %q, and ended with %v", output, err)
	}
}
