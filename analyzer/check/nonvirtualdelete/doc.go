// Package nonvirtualdelete is the rule non-virtual-delete. It sees that by the class whose destructor is called, or by the address and the size
// that operator delete gets.
package nonvirtualdelete
