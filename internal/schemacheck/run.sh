#!/usr/bin/env bash
# Checks the built-in rules against the schemas of the providers that conda-forge has.
# Needs go and micromamba. The providers are installed once, into $SCHEMA_ENV. Exits 1 on a problem.
set -euo pipefail
repo=$(cd "$(dirname "$0")/../.." && pwd)
env=${SCHEMA_ENV:-${XDG_CACHE_HOME:-$HOME/.cache}/tfunwind-schemas}
providers=(
  aws=6.46.0 azurerm=4.74.0 google=7.33.0 kubernetes=3.1.0 openstack=1.31.0 cloudflare=2.8.0
  azuread=3.8.0 consul=2.23.0 datadog=2.12.0 digitalocean=1.20.0 github=5.45.0 gitlab=16.4.1 grafana=4.29.0 helm=3.1.2
  keycloak=5.7.0 oci=8.3.0 pagerduty=1.7.4 postgresql=1.26.0 vault=5.9.0
)

# Without --no-deps, old providers would bring an old Terraform.
for package in terraform=1.15.5 "${providers[@]/#/terraform-provider-}"; do
  if [[ ! -e $env/$package/ready ]]; then
    micromamba create -y --no-deps -p "$env/$package" -c conda-forge "$package" >&2
    touch "$env/$package/ready"
  fi
done
terraform=$env/terraform=1.15.5/bin/terraform

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export TF_CLI_CONFIG_FILE=/dev/null CHECKPOINT_DISABLE=1
platform=$("$terraform" version | sed -n 's/^on //p')

# Old packages put their program in bin/, so all are linked into one mirror.
required=
for provider in "${providers[@]}"; do
  name=${provider%=*} version=${provider#*=}
  folder=$work/mirror/example.com/check/$name/$version/$platform
  mkdir -p "$folder"
  find "$env" -type f -name "terraform-provider-${name}_v$version*" -exec ln -sf {} "$folder" \;
  required+="$name = { source = \"example.com/check/$name\" }"$'\n'
done
printf 'terraform {\nrequired_providers {\n%s}\n}\n' "$required" >"$work/main.tf"

"$terraform" -chdir="$work" init -no-color -plugin-dir="$work/mirror" >/dev/null
"$terraform" -chdir="$work" providers schema -json >"$work/schemas.json"
go build -C "$repo" -o "$work/tfunwind" ./cmd/tfunwind
"$work/tfunwind" rules --schema "$work/schemas.json"
