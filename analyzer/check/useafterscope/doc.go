// Package useafterscope is the rule use-after-scope. It stands at the return that lets a pointer out, or else at its use.
package useafterscope
