//go:build unix

package e2e

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// A postgres is a real server of the test's own, on loopback.
type postgres struct {
	dir, password, plugins string
	port                   int
}

func startPostgres(t *testing.T) *postgres {
	initdb, control, provider := need(t, "initdb"), need(t, "pg_ctl"), need(t, "terraform-provider-postgresql")
	// Not in scratch, since the server refuses to run as root, and another user must reach it.
	dir, err := os.MkdirTemp("/tmp", "postgres")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	p := &postgres{dir: dir, password: rand.Text(), plugins: t.TempDir(), port: freePort(t)}
	must(t, os.WriteFile(filepath.Join(dir, "password"), []byte(p.password), 0o644))
	var as syscall.SysProcAttr
	if os.Getuid() == 0 {
		as.Credential = nobody(t)
		must(t, os.Chown(dir, int(as.Credential.Uid), int(as.Credential.Gid)))
	}
	run := func(program string, args ...string) {
		program, err := filepath.EvalSymlinks(program)
		must(t, err)
		cmd := exec.Command(program, append([]string{"-D", "data"}, args...)...)
		cmd.Dir, cmd.Env, cmd.SysProcAttr = dir, []string{"PATH=/usr/bin:/bin"}, &as
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", program, err, out)
		}
	}
	run(initdb, "-U", "admin", "-A", "scram-sha-256", "--pwfile=password", "--no-sync", "--locale=C", "-E", "UTF8")
	run(control, "-w", "-l", "log", "-o", fmt.Sprintf("-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off", p.port), "start")
	t.Cleanup(func() { run(control, "-m", "immediate", "stop") })

	platform := filepath.Join(p.plugins, postgresSource, "1.0.0", runtime.GOOS+"_"+runtime.GOARCH)
	must(t, os.MkdirAll(platform, 0o700))
	must(t, os.Symlink(provider, filepath.Join(platform, filepath.Base(provider))))
	return p
}

func freePort(t *testing.T) int {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	defer func() { must(t, listener.Close()) }()
	return int(netip.MustParseAddrPort(listener.Addr().String()).Port())
}

func nobody(t *testing.T) *syscall.Credential {
	account, err := user.Lookup("nobody")
	must(t, err)
	uid, err := strconv.ParseUint(account.Uid, 10, 32)
	must(t, err)
	gid, err := strconv.ParseUint(account.Gid, 10, 32)
	must(t, err)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

const postgresSource = "example.com/tfunwind/postgresql"

// config hands what is owned to a role, whose name starts with the prefix. In it, PREFIX and OWNER stand for the two.
func (p *postgres) config(resources, prefix, owner string) files {
	return files{"main.tf": fmt.Sprintf(`
terraform {
  required_providers {
    postgresql = { source = %q }
  }
}
provider "postgresql" {
  host     = "127.0.0.1"
  port     = %d
  username = "admin"
  password = %q
  sslmode  = "disable"
}`, postgresSource, p.port, p.password) + strings.NewReplacer("PREFIX", prefix, "OWNER", owner).Replace(resources)}
}

// refusals counts how often the server would not drop a role.
func (p *postgres) refusals(t *testing.T, role string) int {
	log, err := os.ReadFile(filepath.Join(p.dir, "log"))
	must(t, err)
	return strings.Count(string(log), fmt.Sprintf("role %q cannot be dropped", role))
}

func ownsSchema(role string) string {
	return `
resource "postgresql_database" "app" { name = "PREFIX" }
resource "postgresql_schema" "orders" {
  name     = "orders"
  database = postgresql_database.app.name
  owner    = ` + role + `.name
}`
}

// Each change hands something to a new role, and drops the old one. Terraform drops first, and PostgreSQL refuses.
var ownerChanges = map[string]string{
	"removed": `
resource "postgresql_role" "OWNER" { name = "PREFIX_OWNER" }` + ownsSchema("postgresql_role.OWNER"),
	"rekeyed": `
resource "postgresql_role" "team" {
  for_each = toset(["OWNER"])
  name     = "PREFIX_${each.key}"
}` + ownsSchema(`postgresql_role.team["OWNER"]`),
	"database": `
resource "postgresql_role" "OWNER" {
  name                = "PREFIX_OWNER"
  skip_reassign_owned = true
}
resource "postgresql_database" "app" {
  name  = "PREFIX"
  owner = postgresql_role.OWNER.name
}`,
}

func TestPostgreSQL(t *testing.T) {
	onOneEngine(t, func(t *testing.T, engine string) {
		server := startPostgres(t)
		for name, resources := range ownerChanges {
			for _, knowledge := range []string{"builtin", "none"} {
				// One at a time, since the server does not take two changes to its roles at once.
				t.Run(name+"/"+knowledge, func(t *testing.T) {
					w, prefix := newWorld(t, engine), name+"_"+knowledge
					w.write(server.config(resources, prefix, "old"))
					w.tf("init", "-plugin-dir="+server.plugins).wantExit(0)
					w.tf("apply", "-auto-approve").wantExit(0)
					w.write(server.config(resources, prefix, "new"))
					if knowledge == "none" {
						w.write(files{".tfunwind.yaml": "without_builtin: postgresql"})
					} else {
						// The control: a plain apply is refused, and leaves the conflict as it is.
						w.tf("apply", "-auto-approve").wantFailure().wantMention("cannot be dropped")
					}
					before := server.refusals(t, prefix+"_old")
					w.apply().wantExit(0)
					if w.tf("plan", "-detailed-exitcode").wantExit(0); server.refusals(t, prefix+"_old") > before {
						t.Error("the server refused a delete on the way")
					}
				})
			}
		}
	})
}
