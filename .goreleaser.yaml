version: 2

project_name: tfunwind

builds:
  - main: ./cmd/tfunwind
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, LICENSE, docs]

checksum:
  name_template: checksums.txt

# There is nowhere to publish to: the archives stay in dist/.
release:
  disable: true

changelog:
  disable: true
