// The Go benchmark worker times the truedrift package and its Go peers in one process.
// bench/src/lib.rs describes the protocol.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"truedrift"
)

// A check reports whether one object has drifted.
type check func(desired, live []byte) (bool, error)

// A pass checks every pair of a workload, and counts those that have drifted.
type pass func() (int, error)

func main() {
	prepared := map[string]pass{}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if err := answer(lines.Text(), prepared); err != nil {
			log.Fatal(err)
		}
	}
}

func answer(request string, prepared map[string]pass) error {
	job, rest, _ := strings.Cut(request, " ")
	count, folder, _ := strings.Cut(rest, " ")
	passes, err := strconv.Atoi(count)
	if err != nil {
		return err
	}
	run := prepared[job+folder]
	if run == nil {
		if run, err = prepare(job, folder); err != nil {
			return err
		}
		prepared[job+folder] = run
	}
	found, start := 0, time.Now()
	for range passes {
		if found, err = run(); err != nil {
			return err
		}
	}
	fmt.Println(time.Since(start).Seconds(), found)
	return nil
}

func prepare(job, folder string) (pass, error) {
	drifted, err := checkFor(job)
	if err != nil {
		return nil, err
	}
	pairs, err := readPairs(folder)
	return func() (found int, _ error) {
		for _, pair := range pairs {
			drift, err := drifted(pair[0], pair[1])
			if err != nil {
				return 0, err
			}
			if drift {
				found++
			}
		}
		return found, nil
	}, err
}

func checkFor(job string) (check, error) {
	switch job {
	case "three-way":
		return threeWay, nil
	case "structured-merge-diff":
		return structuredMergeDiff(), nil
	case "diff", "brief":
		options := truedrift.Options{Brief: job == "brief"}
		engine, err := loadEngine()
		return func(desired, live []byte) (bool, error) {
			diff, err := engine.Diff(context.Background(),
				truedrift.Text(desired), truedrift.Text(live), options)
			return err == nil && diff.HasDrift(), err
		}, err
	}
	return nil, fmt.Errorf("no job is named %s", job)
}

var loadEngine = sync.OnceValues(func() (*truedrift.Engine, error) {
	component, err := os.ReadFile("dist/truedrift.wasm")
	if err != nil {
		return nil, err
	}
	runtime, err := truedrift.Load(context.Background(), component, truedrift.Config{})
	if err != nil {
		return nil, err
	}
	return runtime.NewEngine(context.Background())
})

func readPairs(folder string) (pairs [][2][]byte, _ error) {
	files, err := os.ReadDir(filepath.Join(folder, "desired"))
	for _, file := range files {
		desired, desiredErr := os.ReadFile(filepath.Join(folder, "desired", file.Name()))
		live, liveErr := os.ReadFile(filepath.Join(folder, "live", file.Name()))
		pairs = append(pairs, [2][]byte{desired, live})
		err = errors.Join(err, desiredErr, liveErr)
	}
	return pairs, err
}
