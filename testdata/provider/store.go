package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

const (
	cloudVariable = "TOY_CLOUD"
	objectsFile   = "objects.json"
	callsFile     = "calls.jsonl"
)

func cloudFile(name string) string { return filepath.Join(os.Getenv(cloudVariable), name) }

// withCloud runs use under a file lock, which shuts out other goroutines and other processes alike.
func withCloud(use func(*cloud) error) (err error) {
	if os.Getenv(cloudVariable) == "" {
		return errors.New(cloudVariable + " must name the cloud's folder")
	}
	lock, err := os.Create(cloudFile("lock"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}

	c := cloud{Objects: map[string]object{}}
	data, err := os.ReadFile(cloudFile(objectsFile))
	if err == nil {
		err = json.Unmarshal(data, &c)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return use(&c)
}

func (c *cloud) save() error {
	data, err := json.MarshalIndent(c, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(cloudFile(objectsFile), data, 0o600)
}

// A call is one line of the log.
type call struct {
	Action action `json:"action"`
	object
	traffic
	// Refused is the error, if the call had no effect.
	Refused string `json:"refused,omitempty"`
	// Injected says that a test asked for the error.
	Injected bool `json:"injected,omitempty"`
}

// logCall appends to the log, and hands the refusal on.
func logCall(c call, refusal error) error {
	c.Attributes = nil
	if refusal != nil {
		c.Refused = refusal.Error()
	}
	log, err := os.OpenFile(cloudFile(callsFile), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(refusal, json.NewEncoder(log).Encode(c), log.Close())
}
