package order_test

import (
	"fmt"
	"log"
	"os"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/order"
)

// The plan takes a security group off an instance, and deletes the group.
func Example() {
	file, err := os.Open("../testdata/scenarios/sg-removed/plan.json")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = file.Close() }()

	g, err := graph.Load(file)
	if err != nil {
		log.Fatal(err)
	}
	var planner order.Planner
	report, err := planner.Order(g)
	if err != nil {
		log.Fatal(err)
	}

	fmt.Println("verdict:", report.Verdict)
	for _, finding := range report.Findings {
		fmt.Println(finding.Severity, finding.Code, finding.Addresses)
	}
	for _, operation := range report.Operations {
		fmt.Printf("wave %d: %s\n", operation.Wave, operation.ID)
	}
	for i, stage := range report.Stages {
		fmt.Printf("stage %d: targets %v\n", i+1, stage.Targets)
	}
	// Output:
	// verdict: staged
	// error delete-before-detach [aws_security_group.legacy aws_instance.web]
	// wave 1: update aws_instance.web
	// wave 2: delete aws_security_group.legacy
	// stage 1: targets [aws_instance.web]
	// stage 2: targets []
}
