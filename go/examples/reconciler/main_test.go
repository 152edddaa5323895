package main

import (
	"context"
	"fmt"
)

func Example() {
	if err := run(context.Background(), "../../../dist/truedrift.wasm"); err != nil {
		fmt.Println(err)
	}
	// Output:
	// web:1: in sync, nothing sent
	// web:1: in sync, nothing sent
	// web:2: patching spec.template.spec.containers[name=web].image
	// web:2: in sync, nothing sent
	// writes: 1, replicas: still the autoscaler's 4
}
