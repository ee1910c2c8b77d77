package forge

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// The files of a review.
const (
	PageFile     = "page.html"
	CommentFile  = "comment.md"
	SARIFFile    = "findings.sarif"
	ApprovalFile = "approval.json"
)

// Files is a review's files by name.
type Files map[string]*bytes.Buffer

// Create starts a file.
func (f Files) Create(name string) io.Writer {
	f[name] = new(bytes.Buffer)
	return f[name]
}

// writeTo leaves no other approval in the folder, which a checkout or an earlier job may have made.
func (f Files) writeTo(folder string) error {
	if err := errors.Join(os.MkdirAll(folder, 0o777), os.RemoveAll(filepath.Join(folder, ApprovalFile))); err != nil {
		return err
	}
	for name, content := range f {
		if err := os.WriteFile(filepath.Join(folder, name), content.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func appendTo(name, text string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
