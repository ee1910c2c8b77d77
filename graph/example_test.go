package graph_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tfunwind/tfunwind/graph"
)

// The file may as well be a saved plan. Then FileOptions names its engine and its directory.
func ExampleLoadFile() {
	g, err := graph.LoadFile(context.Background(), "../testdata/scenarios/sg-removed/plan.json", graph.FileOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, op := range g.Operations() {
		if op.Action == graph.Delete {
			fmt.Println(op.Address, "is deleted")
		}
	}
	for _, e := range g.Edges() {
		fmt.Println(e.From, "runs before", e.To)
	}
	// Output:
	// aws_security_group.legacy is deleted
	// delete aws_security_group.legacy runs before update aws_instance.web
}
