package main

import (
	"context"
	"errors"
	"os"
	"strconv"
	"strings"
	"time"
)

// A test injects a fault by writing a file into the cloud's folder, and ends it by removing the file.
//
//	busy               holds a number: that many deletes are refused as still in use
//	outside-NAME       something in no state holds the object
//	taint-NAME         the next create makes the object, and then fails with an error that may pass
//	fail-ACTION-NAME   the call fails
//	block-ACTION-NAME  the call waits; it writes "waiting", and "interrupted" if the engine asks it to stop

func injectedFault(act action, o object) error {
	if exists("fail-" + string(act) + "-" + o.Name) {
		return errors.New("InternalError: the call failed")
	}
	if act != remove {
		return nil
	}
	if exists("outside-" + o.Name) {
		return inUse(o)
	}
	if !exists("busy") {
		return nil
	}
	data, err := os.ReadFile(cloudFile("busy"))
	if err != nil {
		return err
	}
	left, err := strconv.Atoi(strings.TrimSpace(string(data)))
	if err != nil || left <= 0 {
		return err
	}
	return errors.Join(inUse(o), os.WriteFile(cloudFile("busy"), []byte(strconv.Itoa(left-1)), 0o600))
}

// failsHalfWay ends the fault that it reports.
func failsHalfWay(o object) bool { return os.Remove(cloudFile("taint-"+o.Name)) == nil }

// waitWhileBlocked outlasts an interrupt, as a call that a real cloud has accepted does.
func waitWhileBlocked(ctx context.Context, act action, o object) {
	for exists("block-" + string(act) + "-" + o.Name) {
		sign := "waiting"
		if ctx.Err() != nil {
			sign = "interrupted"
		}
		if os.WriteFile(cloudFile(sign), nil, 0o600) != nil {
			return // the test is over, and has removed the folder
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func exists(name string) bool {
	_, err := os.Stat(cloudFile(name))
	return err == nil
}
