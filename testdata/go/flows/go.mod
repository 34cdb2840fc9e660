module flows

go 1.26
