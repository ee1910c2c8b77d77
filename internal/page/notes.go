package page

import (
	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/order"
)

// addNotes says of each operation what the report says of its object.
func (b *builder) addNotes() {
	for _, r := range b.report.Replacements {
		for _, i := range b.note(r.Stack, r.Address, "", explain.Replaced(r.Address, r.Why)) {
			b.Operations[i].Tag = "replace"
		}
	}
	for _, announced := range b.report.Announced {
		for _, i := range b.note(announced.Stack, announced.Address, "", announced.Message) {
			b.Operations[i].Tag = "announced"
		}
	}
	for _, k := range b.report.Rekeys {
		edit := explain.StateEdit(explain.Rekey(k.From, k.To, k.Deleted))
		b.note(k.Stack, k.From, graph.Delete, edit)
		b.note(k.Stack, k.To, graph.Create, edit)
	}
	for _, mark := range b.report.ToRun().Marks {
		for _, i := range b.note(mark.Stack, mark.Address, graph.Delete, explain.StateEdit(explain.MarkWithPurpose(mark.Address, mark.ParkAs, ""))) {
			b.Operations[i].Edit = "moved last"
		}
	}
}

// note adds a sentence to an object's operation with that action, or with any if it is "". It returns those operations.
func (b *builder) note(stack, address string, action graph.Action, sentence string) (noted []int) {
	for _, i := range b.byRef[order.Ref{Stack: stack, Address: address}] {
		if action == "" || b.objects[i].Action == action {
			b.Operations[i].Notes = append(b.Operations[i].Notes, printable.Line(sentence))
			noted = append(noted, i)
		}
	}
	return noted
}
