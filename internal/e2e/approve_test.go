package e2e

import (
	"strings"
	"testing"
)

const approvalFile = "approval.json"

func (w *world) approve(planFile string) string {
	w.t.Helper()
	text := w.tfunwind("approve", planFile).wantExit(0).stdout
	w.write(files{approvalFile: text})
	return text
}

func TestApproval(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		flag := "-var=password=" + secret
		w := start(t, engine, withPassword(noted(renamed)), "-var=password=previous")
		// Were the two to differ, the file would tell a right guess from a wrong one.
		w.plan("-var=password=a-guess")
		guessed := w.approve(savedPlan)
		approved := w.plan(flag)
		fromJSON := w.approve(jsonPlan)
		if text := w.approve(savedPlan); text != guessed || strings.Contains(text+fromJSON, secret) || !strings.Contains(fromJSON, `"keyed": true`) {
			t.Errorf("the approvals are\n%s\n%s\n%s", guessed, text, fromJSON)
		}

		state := w.state()
		w.tfunwind("apply", approvalFile, "--auto-approve", "--", flag, "-var=note=second").wantExit(1).wantMention("the variable note")
		w.tfunwind("apply", approvalFile, "--auto-approve", "--workspace", "other", "--", flag).wantExit(1).wantMention("workspace default")
		w.tfunwind("verify", savedPlan, "--approved", approvalFile, "--stage", "0").wantExit(0)
		w.tfunwind("verify", savedPlan, "--approved", approvalFile, "--stage", "1").wantExit(3).wantMention("would not finish update toy_server.web")
		w.wantUntouched(state)

		w.tfunwind("apply", approvalFile, "--auto-approve", "--", flag).wantExit(0)
		w.wantDone(approved)
	})
}
