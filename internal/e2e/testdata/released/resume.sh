tfunwind apply --auto-approve --owed FOLLOWER --engine ENGINE --rules RULES -- -replace=toy_server.follower
