// Package browsertest tries the browser's backend and save slots in headless Chromium. Its
// tests have the build tag "browser"; `make browser` runs them.
//
// Some run the tests of package inpage in a page. The others act as the user of the program probe.
package browsertest
