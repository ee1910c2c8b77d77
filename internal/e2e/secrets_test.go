package e2e

import (
	"os"
	"strings"
	"testing"
)

const secret = "correct-horse-4711"

// withPassword puts a sensitive variable into the state.
func withPassword(c change) change {
	return c.with("vault.tf", `
variable "password" { sensitive = true }
resource "toy_server" "vault" {
  name     = "vault"
  password = var.password
}`)
}

func TestSensitiveVariableIsNeverPrinted(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		w := start(t, engine, withPassword(renamed), "-var=password=previous")
		flag := "-var=password=" + secret
		w.plan(flag)
		results := []result{
			w.tfunwind("order", savedPlan).wantExit(0),
			w.tfunwind("script", savedPlan, "--", flag),
			w.tfunwind("apply", "--dry-run", "--", "-var", "password="+secret).wantExit(0),
		}
		end := w.inject("fail-update-web", "")
		results = append(results, w.apply(flag).wantFailure())
		end()
		results = append(results, w.apply(flag).wantExit(0))
		for _, r := range results {
			if strings.Contains(r.output(), secret) {
				t.Errorf("%s printed the secret", r.command)
			}
		}
	})
}

func TestBackupsArePrivate(t *testing.T) {
	type row struct{ fails bool }
	table := map[string]row{"kept after a failure": {true}, "removed after success": {false}}
	forEach(t, table, func(t *testing.T, engine string, r row) {
		flag := "-var=password=" + secret
		w := start(t, engine, withPassword(renamed), flag)
		must(t, os.Chmod(w.path("config", "terraform.tfstate"), 0o600))
		if r.fails {
			w.inject("fail-update-web", "")
			w.apply(flag).wantFailure()
		} else {
			w.apply(flag).wantExit(0)
		}
		if backups := w.filesWith(secret, "private"); (len(backups) > 0) != r.fails {
			t.Errorf("the copies of the state are %v", backups)
		}
		for _, dir := range []string{"private", "config", "tmp"} {
			for path, mode := range w.filesWith(secret, dir) {
				if mode&0o077 != 0 {
					t.Errorf("%s holds a secret, and has the mode %v", path, mode)
				}
			}
		}
	})
}

func TestEncryptedStateIsNeverCopiedInTheClear(t *testing.T) {
	t.Parallel()
	if *engineFlag != "" && !isTofu(*engineFlag) {
		t.Skip("only OpenTofu encrypts")
	}
	flag := "-var=password=" + secret
	for name, c := range map[string]change{"mark": shrunk, "park": renamed} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := start(t, need(t, "tofu"), withPassword(c).with("encryption.tf", `
terraform {
  encryption {
    key_provider "pbkdf2" "key" {
      passphrase = "a passphrase for this test"
      iterations = 200000
    }
    method "aes_gcm" "aes" { keys = key_provider.pbkdf2.key }
    state { method = method.aes_gcm.aes }
    plan { method = method.aes_gcm.aes }
  }
}`), flag)
			approved := w.plan(flag)
			must(t, os.Remove(w.path("config", jsonPlan)))
			// A copy may be gone by the end, so look at every step.
			look := `grep -rl ` + secret + ` "$TFUNWIND_STATE_DIR" "$TMPDIR" . >>"$notes/copies" </dev/null`
			w.wrapEngine(look, look)

			w.tfunwind("apply", "--auto-approve", savedPlan, "--", flag).wantExit(0)
			w.wantDone(approved)
			if copies := w.note("copies"); copies != "" {
				t.Errorf("these held the secret in the clear:\n%s", copies)
			}
		})
	}
}
