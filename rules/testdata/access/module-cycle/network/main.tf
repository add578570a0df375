variable "note" {}

resource "aws_security_group" "this" {
  lifecycle { create_before_destroy = true }
}

resource "aws_vpc_security_group_ingress_rule" "office" {
  ip_protocol       = "-1"
  security_group_id = aws_security_group.this.id
}

resource "aws_ssm_parameter" "note" { value = var.note }

output "group" { value = aws_security_group.this.id }
