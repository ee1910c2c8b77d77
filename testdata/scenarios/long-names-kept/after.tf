locals {
  port          = 8080
  description   = "second"
  instance_type = "t3.small"
}
