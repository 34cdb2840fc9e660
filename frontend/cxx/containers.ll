; Stand-ins for the parts of the standard containers that live in a shared library.
;
; They keep the links that the inline code reads, and nothing else: trees are never balanced and
; hash tables never grow. Each is small enough to be inlined, so the nodes of different containers
; stay apart.

; colour, parent, left, right. Only the header is red (0); its parent is the root, and its left and
; right are the first and the last node.
%"struct.std::_Rb_tree_node_base" = type { i32, ptr, ptr, ptr }
; next, previous
%"struct.std::__detail::_List_node_base" = type { ptr, ptr }

define void @_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_(i1 %onLeft, ptr %node, ptr %parent, ptr %header) #0 {
  store i32 1, ptr %node
  %node.parent = getelementptr %"struct.std::_Rb_tree_node_base", ptr %node, i32 0, i32 1
  store ptr %parent, ptr %node.parent
  %node.left = getelementptr %"struct.std::_Rb_tree_node_base", ptr %node, i32 0, i32 2
  store ptr null, ptr %node.left
  %node.right = getelementptr %"struct.std::_Rb_tree_node_base", ptr %node, i32 0, i32 3
  store ptr null, ptr %node.right
  %first = getelementptr %"struct.std::_Rb_tree_node_base", ptr %header, i32 0, i32 2
  %last = getelementptr %"struct.std::_Rb_tree_node_base", ptr %header, i32 0, i32 3
  %empty = icmp eq ptr %parent, %header
  br i1 %empty, label %root, label %child
root:
  %header.parent = getelementptr %"struct.std::_Rb_tree_node_base", ptr %header, i32 0, i32 1
  store ptr %node, ptr %header.parent
  store ptr %node, ptr %first
  store ptr %node, ptr %last
  ret void
child:
  %parent.left = getelementptr %"struct.std::_Rb_tree_node_base", ptr %parent, i32 0, i32 2
  %parent.right = getelementptr %"struct.std::_Rb_tree_node_base", ptr %parent, i32 0, i32 3
  %side = select i1 %onLeft, ptr %parent.left, ptr %parent.right
  store ptr %node, ptr %side
  %end = select i1 %onLeft, ptr %first, ptr %last
  %old = load ptr, ptr %end
  %beyond = icmp eq ptr %old, %parent
  %new = select i1 %beyond, ptr %node, ptr %old
  store ptr %new, ptr %end
  ret void
}

; step goes to the next node in order, or to the previous one.
define internal ptr @_ZSt4step(ptr %from, i1 %forward) #0 {
entry:
  %from.left = getelementptr %"struct.std::_Rb_tree_node_base", ptr %from, i32 0, i32 2
  %from.right = getelementptr %"struct.std::_Rb_tree_node_base", ptr %from, i32 0, i32 3
  %from.ahead = select i1 %forward, ptr %from.right, ptr %from.left
  %below = load ptr, ptr %from.ahead
  %isLeaf = icmp eq ptr %below, null
  br i1 %isLeaf, label %up, label %down
down:
  %low = phi ptr [ %below, %entry ], [ %lower, %down ]
  %low.left = getelementptr %"struct.std::_Rb_tree_node_base", ptr %low, i32 0, i32 2
  %low.right = getelementptr %"struct.std::_Rb_tree_node_base", ptr %low, i32 0, i32 3
  %low.behind = select i1 %forward, ptr %low.left, ptr %low.right
  %lower = load ptr, ptr %low.behind
  %atBottom = icmp eq ptr %lower, null
  br i1 %atBottom, label %bottom, label %down
bottom:
  ret ptr %low
up:
  %high = phi ptr [ %from, %entry ], [ %higher, %climb ]
  %high.parent = getelementptr %"struct.std::_Rb_tree_node_base", ptr %high, i32 0, i32 1
  %higher = load ptr, ptr %high.parent
  %colour = load i32, ptr %higher
  %isHeader = icmp eq i32 %colour, 0
  br i1 %isHeader, label %top, label %climb
climb:
  %higher.left = getelementptr %"struct.std::_Rb_tree_node_base", ptr %higher, i32 0, i32 2
  %higher.right = getelementptr %"struct.std::_Rb_tree_node_base", ptr %higher, i32 0, i32 3
  %higher.ahead = select i1 %forward, ptr %higher.right, ptr %higher.left
  %sibling = load ptr, ptr %higher.ahead
  %wasAhead = icmp eq ptr %sibling, %high
  br i1 %wasAhead, label %up, label %top
top:
  ret ptr %higher
}

define ptr @_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base(ptr %node) #0 {
  %next = call ptr @_ZSt4step(ptr %node, i1 true)
  ret ptr %next
}

define ptr @_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base(ptr %node) #0 {
  %next = call ptr @_ZSt4step(ptr %node, i1 true)
  ret ptr %next
}

define internal ptr @_ZSt8stepBack(ptr %node) #0 {
  %colour = load i32, ptr %node
  %isHeader = icmp eq i32 %colour, 0
  br i1 %isHeader, label %end, label %inner
end:
  %header.right = getelementptr %"struct.std::_Rb_tree_node_base", ptr %node, i32 0, i32 3
  %last = load ptr, ptr %header.right
  ret ptr %last
inner:
  %previous = call ptr @_ZSt4step(ptr %node, i1 false)
  ret ptr %previous
}

define ptr @_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base(ptr %node) #0 {
  %previous = call ptr @_ZSt8stepBack(ptr %node)
  ret ptr %previous
}

define ptr @_ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base(ptr %node) #0 {
  %previous = call ptr @_ZSt8stepBack(ptr %node)
  ret ptr %previous
}

define void @_ZNSt8__detail15_List_node_base7_M_hookEPS0_(ptr %node, ptr %next) #0 {
  %next.previous = getelementptr %"struct.std::__detail::_List_node_base", ptr %next, i32 0, i32 1
  %previous = load ptr, ptr %next.previous
  store ptr %next, ptr %node
  %node.previous = getelementptr %"struct.std::__detail::_List_node_base", ptr %node, i32 0, i32 1
  store ptr %previous, ptr %node.previous
  store ptr %node, ptr %previous
  store ptr %node, ptr %next.previous
  ret void
}

define void @_ZNSt8__detail15_List_node_base9_M_unhookEv(ptr %node) #0 {
  %next = load ptr, ptr %node
  %node.previous = getelementptr %"struct.std::__detail::_List_node_base", ptr %node, i32 0, i32 1
  %previous = load ptr, ptr %node.previous
  store ptr %next, ptr %previous
  %next.previous = getelementptr %"struct.std::__detail::_List_node_base", ptr %next, i32 0, i32 1
  store ptr %previous, ptr %next.previous
  ret void
}

define { i8, i64 } @_ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm(ptr %policy, i64 %buckets, i64 %size, i64 %added) #0 {
  ret { i8, i64 } zeroinitializer
}

; libc++ works with any number of buckets.
define i64 @_ZNSt3__112__next_primeEm(i64 %least) #0 {
  ret i64 %least
}

attributes #0 = { nounwind optnone }
