package words

import "al.essio.dev/pkg/shellescape"

// Shell quotes text so that a POSIX shell reads it as one word, whatever is in it.
func Shell(text string) string { return shellescape.Quote(text) }
