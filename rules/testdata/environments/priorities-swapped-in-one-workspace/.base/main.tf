resource "aws_lb_listener_rule" "api" {
  listener_arn = "listener"
  priority     = terraform.workspace == "prod" ? 10 : 1
}

resource "aws_lb_listener_rule" "admin" {
  listener_arn = "listener"
  priority     = terraform.workspace == "prod" ? 20 : 2
}
