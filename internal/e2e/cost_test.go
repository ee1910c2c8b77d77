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
// 500 resources. The metrics are ratios of medians, of wall time and of the CPU time of all
// processes. With "full", every plan refreshes all.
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
			run := func(program string, args ...string) (wall, cpu time.Duration) {
				cmd := exec.Command(program, args...)
				cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "CHECKPOINT_DISABLE=1"}
				began := time.Now()
				if out, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, out)
				}
				return time.Since(began), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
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
			var walls, cpus [3][]time.Duration
			for b.Loop() {
				for i, command := range commands {
					write("terraform.tfstate", string(state))
					wall, cpu := run(command[0], command[1:]...)
					walls[i], cpus[i] = append(walls[i], wall), append(cpus[i], cpu)
				}
			}
			median := func(times []time.Duration) float64 {
				return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(walls[0]), "s/engine")
			for unit, times := range map[string][3][]time.Duration{"×wall": walls, "×cpu": cpus} {
				b.ReportMetric(median(times[1])/median(times[0]), unit)
				b.ReportMetric(median(times[2])/median(times[0]), unit+"-full")
			}
		})
	}
}
