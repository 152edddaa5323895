// Provider shows a cloud provider's "is it up to date?" check, on plain documents.
//
// The cloud fills in what the user left unset. A provider that compares for equality therefore
// modifies the database for ever. With one rule, truedrift ends that loop and still sends real
// changes.
//
//	go run ./examples/provider ../dist/truedrift.wasm
package main

import (
	"context"
	"fmt"
	"log"
	"maps"
	"os"
	"reflect"

	"truedrift"
)

const rules = `
version: 1
rules:
  - {path: "**", filled: true, reason: Unset means any.}
`

// database is a mock of a cloud's database, which fills in defaults when it is modified.
type database struct {
	observed      map[string]any
	modifications int
}

func (db *database) modify(parameters map[string]any) {
	db.observed = map[string]any{"networkType": "IPV4", "backupTarget": "region"}
	maps.Copy(db.observed, parameters)
	db.modifications++
}

type upToDate func(parameters, observed map[string]any) (bool, error)

func byEquality(parameters, observed map[string]any) (bool, error) {
	return reflect.DeepEqual(parameters, observed), nil
}

func byDrift(ctx context.Context, engine *truedrift.Engine) upToDate {
	return func(parameters, observed map[string]any) (bool, error) {
		diff, err := engine.Diff(ctx,
			truedrift.Object(parameters), truedrift.Object(observed), truedrift.Options{})
		if err != nil {
			return false, err
		}
		for _, change := range diff.Resources[0].Changes {
			fmt.Printf("%s: %s -> %s\n", change.Path, change.Live, change.Desired)
		}
		return !diff.HasDrift(), nil
	}
}

// poll reconciles five times, as a provider would over five minutes.
func poll(title string, db *database, parameters map[string]any, check upToDate) error {
	db.modifications = 0
	for range 5 {
		ok, err := check(parameters, db.observed)
		if err != nil {
			return err
		}
		if !ok {
			db.modify(parameters)
		}
	}
	fmt.Printf("%s: modified in %d of 5 polls\n", title, db.modifications)
	return nil
}

func run(ctx context.Context, path string) error {
	component, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	runtime, err := truedrift.Load(ctx, component, truedrift.Config{})
	if err != nil {
		return err
	}
	defer runtime.Close(ctx)
	engine, err := runtime.NewEngine(ctx, truedrift.Text(rules))
	if err != nil {
		return err
	}

	parameters := map[string]any{"engine": "postgres", "allocatedStorage": 20}
	db := &database{}
	db.modify(parameters)
	if err := poll("by equality", db, parameters, byEquality); err != nil {
		return err
	}
	if err := poll("by truedrift", db, parameters, byDrift(ctx, engine)); err != nil {
		return err
	}
	parameters["networkType"] = "DUAL"
	return poll("by truedrift, after a real change", db, parameters, byDrift(ctx, engine))
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: provider COMPONENT")
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
