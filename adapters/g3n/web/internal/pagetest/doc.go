// Package pagetest tests the web command's page in Chromium. It lies apart from the
// command, so that a module which uses that needs nothing of the browser's driver.
package pagetest
