// Package failedassertion is the rule failed-assertion. The front end lowers an assertion to a cast, and a use of its result.
package failedassertion
