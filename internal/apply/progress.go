package apply

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tfunwind/tfunwind/internal/steps"
)

// serialWriter lets the clock and the engine write to one stream.
type serialWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *serialWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.to.Write(data)
}

// heartbeat is how often a stage says that it is still running. The engine's own is as long.
var heartbeat = 10 * time.Second

// progress shows which stage is running, and for how long.
type progress struct {
	say      func(string)
	name     string
	started  time.Time
	activity atomic.Pointer[string]
	// end stops the clock, and waits for its last line.
	end func()
}

func (r *Run) begin(s steps.Stage) *progress {
	p := &progress{say: r.say, name: fmt.Sprintf("%d of %d", s.Number, s.Of), started: time.Now()}
	p.say("\n== stage " + p.name)
	p.doing("planning")
	stop := make(chan struct{})
	var clock sync.WaitGroup
	clock.Go(func() {
		for tick := time.Tick(heartbeat); ; {
			select {
			case <-stop:
				return
			case <-tick:
				p.say(fmt.Sprintf("Stage %s: still %s, %s in all.", p.name, *p.activity.Load(), p.elapsed()))
			}
		}
	})
	p.end = sync.OnceFunc(func() { close(stop); clock.Wait() })
	return p
}

func (p *progress) doing(activity string) { p.activity.Store(&activity) }

func (p *progress) elapsed() time.Duration {
	if elapsed := time.Since(p.started); elapsed < 10*time.Second {
		return elapsed.Round(100 * time.Millisecond)
	}
	return time.Since(p.started).Round(time.Second)
}

func (p *progress) succeed() {
	p.end()
	p.say(fmt.Sprintf("Stage %s took %s.", p.name, p.elapsed()))
}
