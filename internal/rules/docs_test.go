package rules

import (
	"os"
	"regexp"
	"testing"
)

func TestTheManualsExamplesParse(t *testing.T) {
	page, err := os.ReadFile("../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```yaml\r?\n(.*?)```").FindAllSubmatch(page, -1)
	if len(examples) == 0 {
		t.Fatal("the manual has no examples")
	}
	for _, example := range examples {
		if _, err := Parse("example", example[1]); err != nil {
			t.Errorf("%v, in\n%s", err, example[1])
		}
	}
}
