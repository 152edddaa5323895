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
	// by equality: modified in 5 of 5 polls
	// by truedrift: modified in 0 of 5 polls
	// networkType: "IPV4" -> "DUAL"
	// by truedrift, after a real change: modified in 1 of 5 polls
}
