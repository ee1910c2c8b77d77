# MySQL. docs/rules.md explains the format and the source marks.
version: 1

kinds:
  - id: mysql/others
    types: mysql_*
    what: a MySQL object that others only name
    effect: soft
    source: inferred

unique:
  - {types: mysql_database, key: name, source: inferred}
  - {types: mysql_role, key: name, source: inferred}
  - {types: mysql_user, key: user, within: host, source: inferred}
