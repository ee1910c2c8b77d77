package diag

// Obstacle is why an edit cannot be made in the configuration's files.
type Obstacle struct {
	Kind ObstacleKind
	// Block is the block or module call that would be edited, and Argument the argument at fault, if any.
	Block, Argument string
}

// ObstacleKind says what stands in the way.
type ObstacleKind int

// The kinds of obstacle.
const (
	// NoSource says that the block's file is not at hand.
	NoSource ObstacleKind = iota + 1
	// Outdated says that the block in the directory is not the one that was planned.
	Outdated
	NotConfigured
	Downloaded
	JSONSyntax
	// NoArgument says that the argument to be replaced is not written in the block.
	NoArgument
	// ArgumentTaken says that the block has the new argument too.
	ArgumentTaken
	// StatementExists says that a moved, import or removed block, as Argument names it, covers the object already.
	StatementExists
	// NoImportID says that the id of what exists is not in the plan, or is secret.
	NoImportID
)

// PrefixLimits are what a provider asks of a name's prefix.
type PrefixLimits struct {
	// Longest is 0 for no limit.
	Longest int
	// Strip is an ending that the provider adds itself.
	Strip string
	// Plain says that the name has characters which a prefix may not have.
	Plain bool
}

// Unmended is a finding that no edit mends. With neither an Obstacle nor a Harm, it takes more than an edit.
type Unmended struct {
	Finding
	Obstacle *Obstacle
	// Harm is the finding that the edit would cause.
	Harm *Finding
}
