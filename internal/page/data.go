package page

import "github.com/tfunwind/tfunwind/order"

// data is what the script reads. web/src/report.ts has the same types, and says what the fields mean.
// Each string has been made printable, except a diff, which must be copied as it is.
type data struct {
	Verdict       order.Verdict `json:"verdict"`
	Operations    []operation   `json:"operations"`
	Groups        []group       `json:"groups"`
	Terraform     sequence      `json:"terraform"`
	Safe          *sequence     `json:"safe,omitempty"`
	WithoutRekeys *sequence     `json:"withoutRekeys,omitempty"`
	Reasons       []reason      `json:"reasons"`
	Findings      []finding     `json:"findings"`
	Stages        []stage       `json:"stages"`
}

type operation struct {
	ID       string   `json:"id"`
	Action   string   `json:"action"`
	Stack    string   `json:"stack,omitempty"`
	Module   string   `json:"module,omitempty"`
	Resource string   `json:"resource"`
	Group    int      `json:"group"`
	Stage    int      `json:"stage,omitempty"`
	Tag      string   `json:"tag,omitempty"`
	Edit     string   `json:"edit,omitempty"`
	Notes    []string `json:"notes,omitempty"`
}

type group struct {
	Level  level  `json:"level"`
	Name   string `json:"name"`
	Last   string `json:"last,omitempty"`
	Parent int    `json:"parent"`
}

type sequence struct {
	Waves []int  `json:"waves"`
	Edges []edge `json:"edges"`
}

// An edge is its two ends and its reason.
type edge [3]int

type reason struct {
	Kind      string `json:"kind"`
	Attribute string `json:"attribute"`
	Text      string `json:"text"`
}

type finding struct {
	Key        string          `json:"key"`
	Code       string          `json:"code"`
	Title      string          `json:"title"`
	Severity   order.Severity  `json:"severity"`
	Subject    string          `json:"subject"`
	Message    string          `json:"message"`
	Certainty  order.Certainty `json:"certainty"`
	Basis      string          `json:"basis"`
	Source     string          `json:"source,omitempty"`
	FailsAt    *int            `json:"failsAt,omitempty"`
	Operations []int           `json:"operations"`
	Deadlock   []edge          `json:"deadlock,omitempty"`
	Fixes      []fix           `json:"fixes"`
}

type fix struct {
	Description string `json:"description"`
	Snippet     string `json:"snippet,omitempty"`
	Diff        string `json:"diff,omitempty"`
}

type stage struct {
	Stack   string   `json:"stack,omitempty"`
	Targets []string `json:"targets"`
	Replace []string `json:"replace"`
}
