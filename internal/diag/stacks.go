package diag

// StackLoop is a cycle among stacks, each of which waits for another to let go.
type StackLoop struct {
	cause
	Holds []StackHold
}

// StackHold is a hold from one stack on another.
type StackHold struct {
	Holder, Held Ref
	Attribute    string
}
