#!/bin/sh
# Written by tfunwind. Each stage is planned to a file, verified against the approved
# plan, then applied. The script stops at the first failure.
# shellcheck disable=SC1003,SC1112,SC2016 # all that is in single quotes is meant as text
set -eu
unset TF_CLI_ARGS TF_CLI_ARGS_plan TF_CLI_ARGS_apply # their flags are written out below
export TF_IN_AUTOMATION=1
approved=approved.json

work=$(mktemp -d) # private, since plan files hold secrets
undo=no
finish() {
  status=$?
  chmod 600 errored.tfstate terraform.tfstate.backup 2>/dev/null || true
  if [ "$undo" = yes ] && tfunwind mark --undo --engine ENGINE --rules RULES; then
    rm -f "$work/resume"
  fi
  if [ "$status" -ne 0 ] && [ -f "$work/resume" ]; then
    echo 'To finish, once the cause is mended:' >&2
    cat "$work/resume" >&2
  fi
  rm -rf "$work"
}
trap finish EXIT
trap 'exit 1' HUP INT TERM

echo '== comparing a fresh plan with the approved one'
ENGINE plan -input=false -out="$work/tfplan" >/dev/null
tfunwind verify "$work/tfplan" --approved "$approved" --stage 0 --engine ENGINE \
  --rules RULES

echo '== marking the state'
tfunwind mark "$approved" --engine ENGINE --rules \
  RULES >/dev/null
undo=yes # until something is applied

echo '== stage 1 of 1'
cat >"$work/resume" <<'END'
  tfunwind apply --engine ENGINE --rules RULES
END
ENGINE plan -input=false -out="$work/tfplan"
tfunwind verify "$work/tfplan" --approved "$approved" --stage 1 --engine ENGINE \
  --rules RULES
undo=no
ENGINE apply -input=false "$work/tfplan"

tfunwind mark --done --engine ENGINE --rules \
  RULES
