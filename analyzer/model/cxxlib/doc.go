// Package cxxlib models the C++ runtime, std::string and the input streams. Other containers are followed through their own code.
package cxxlib
