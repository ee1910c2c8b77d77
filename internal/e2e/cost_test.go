package e2e

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

const costRules = "holds: [{held: terraform_data, holders: terraform_data, paths: input}]"

// BenchmarkApply times tfunwind apply beside the engine's own apply -auto-approve, in turns, on
// 500 resources. The metric is the ratio of the medians. With "full", every plan refreshes all.
func BenchmarkApply(b *testing.B) {
	const server = "\nresource \"terraform_data\" \"server\" { input = %s }\n"
	group := func(version string) string {
		return fmt.Sprintf(`resource "terraform_data" "group" { triggers_replace = %q }`+server, version, "terraform_data.group.id")
	}
	cases := []struct{ name, before, after string }{
		{"clear", fmt.Sprintf(server, `"a"`), fmt.Sprintf(server, `"b"`)},
		{"one mark", group("a"), group("b")},
		{"two stages", group("a"), fmt.Sprintf(server, `"none"`)},
	}
	engine, err := exec.LookPath(cmp.Or(*engineFlag, "terraform"))
	if err != nil {
		b.Skip(err)
	}
	must(b, buildProduct())
	for _, c := range cases {
		b.Run(c.name, func(b *testing.B) {
			dir := b.TempDir()
			write := func(name, text string) { must(b, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)) }
			run := func(program string, args ...string) time.Duration {
				cmd := exec.Command(program, args...)
				cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "CHECKPOINT_DISABLE=1"}
				began := time.Now()
				if out, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, out)
				}
				return time.Since(began)
			}
			write("rules.yaml", costRules)
			write("estate.tf", "resource \"terraform_data\" \"other\" {\n  count = 498\n  input = count.index\n}\n")
			write("main.tf", c.before)
			run(engine, "apply", "-auto-approve")
			state, err := os.ReadFile(filepath.Join(dir, "terraform.tfstate"))
			must(b, err)
			write("main.tf", c.after)

			ours := []string{productPath(), "apply", "--engine", engine, "--rules", "rules.yaml", "--auto-approve"}
			commands := [][]string{{engine, "apply", "-auto-approve"}, ours, append(slices.Clone(ours), "--", "-refresh=true")}
			times := make([][]time.Duration, len(commands))
			for b.Loop() {
				for i, command := range commands {
					write("terraform.tfstate", string(state))
					times[i] = append(times[i], run(command[0], command[1:]...))
				}
			}
			median := func(i int) float64 { return slices.Sorted(slices.Values(times[i]))[len(times[i])/2].Seconds() }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(0), "s/engine")
			b.ReportMetric(median(1)/median(0), "×engine")
			b.ReportMetric(median(2)/median(0), "×engine-full")
		})
	}
}
