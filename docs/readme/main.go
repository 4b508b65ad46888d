// Readme has the README's radar and its test, which a reader puts beside the first program.
package main

func main() {}
