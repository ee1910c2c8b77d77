// Package sarif has the part of SARIF 2.1.0 that tfunwind writes. The names are the standard's.
package sarif

import (
	"net/url"
	"strings"
)

// The standard's version, and the address of its schema.
const (
	Version = "2.1.0"
	Schema  = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)

type Log struct {
	Schema  string `json:"$schema"`
	Version string `json:"version"`
	Runs    []Run  `json:"runs"`
}

type Run struct {
	Tool struct {
		Driver Driver `json:"driver"`
	} `json:"tool"`
	AutomationDetails struct {
		ID string `json:"id"`
	} `json:"automationDetails,omitzero"`
	ColumnKind  string       `json:"columnKind"`
	Invocations []Invocation `json:"invocations"`
	Results     []Result     `json:"results"`
}

type Driver struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	Rules   []Rule `json:"rules"`
}

type Rule struct {
	ID                   string  `json:"id"`
	ShortDescription     Message `json:"shortDescription"`
	FullDescription      Message `json:"fullDescription"`
	Help                 Message `json:"help"`
	DefaultConfiguration struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type Invocation struct {
	ExecutionSuccessful        bool           `json:"executionSuccessful"`
	ToolExecutionNotifications []Notification `json:"toolExecutionNotifications"`
}

type Notification struct {
	Level   string  `json:"level"`
	Message Message `json:"message"`
}

type Result struct {
	RuleID              string            `json:"ruleId"`
	RuleIndex           int               `json:"ruleIndex"`
	Level               string            `json:"level"`
	Message             Message           `json:"message"`
	Locations           []Location        `json:"locations"`
	PartialFingerprints map[string]string `json:"partialFingerprints"`
	Fixes               []Fix             `json:"fixes,omitempty"`
	Properties          map[string]string `json:"properties"`
}

type Location struct {
	PhysicalLocation PhysicalLocation  `json:"physicalLocation,omitzero"`
	LogicalLocations []LogicalLocation `json:"logicalLocations,omitempty"`
}

type PhysicalLocation struct {
	ArtifactLocation ArtifactLocation `json:"artifactLocation"`
	Region           Region           `json:"region"`
}

type LogicalLocation struct {
	FullyQualifiedName string `json:"fullyQualifiedName"`
	Kind               string `json:"kind"`
}

type ArtifactLocation struct {
	URI       string `json:"uri"`
	URIBaseID string `json:"uriBaseId"`
}

// File locates a path from the top of the repository.
func File(path string) ArtifactLocation {
	return ArtifactLocation{(&url.URL{Path: path}).String(), "%SRCROOT%"}
}

type Region struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn,omitzero"`
	EndLine     int `json:"endLine,omitzero"`
	EndColumn   int `json:"endColumn,omitzero"`
}

type Fix struct {
	Description     Message          `json:"description"`
	ArtifactChanges []ArtifactChange `json:"artifactChanges"`
}

type ArtifactChange struct {
	ArtifactLocation ArtifactLocation `json:"artifactLocation"`
	Replacements     []Replacement    `json:"replacements"`
}

type Replacement struct {
	DeletedRegion   Region  `json:"deletedRegion"`
	InsertedContent Content `json:"insertedContent"`
}

// Content is a file's text, which nothing escapes.
type Content struct {
	Text string `json:"text"`
}

type Message struct {
	Text string `json:"text"`
}

// A viewer reads {0} as a placeholder and [text](target) as a link, even in plain text.
var escape = strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`)

// Text is a message that shows as it is.
func Text(text string) Message { return Message{escape.Replace(text)} }
