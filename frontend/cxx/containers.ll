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

; The left subtree of the node goes under the first node of the right one, which takes its place.
define ptr @_ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_(ptr %node, ptr %header) #0 {
entry:
  %node.parent = getelementptr %"struct.std::_Rb_tree_node_base", ptr %node, i32 0, i32 1
  %node.left = getelementptr %"struct.std::_Rb_tree_node_base", ptr %node, i32 0, i32 2
  %node.right = getelementptr %"struct.std::_Rb_tree_node_base", ptr %node, i32 0, i32 3
  %parent = load ptr, ptr %node.parent
  %left = load ptr, ptr %node.left
  %right = load ptr, ptr %node.right
  %next = call ptr @_ZSt4step(ptr %node, i1 true)
  %previous = call ptr @_ZSt4step(ptr %node, i1 false)
  %first = getelementptr %"struct.std::_Rb_tree_node_base", ptr %header, i32 0, i32 2
  %last = getelementptr %"struct.std::_Rb_tree_node_base", ptr %header, i32 0, i32 3
  %oldFirst = load ptr, ptr %first
  %wasFirst = icmp eq ptr %oldFirst, %node
  %newFirst = select i1 %wasFirst, ptr %next, ptr %oldFirst
  store ptr %newFirst, ptr %first
  %oldLast = load ptr, ptr %last
  %wasLast = icmp eq ptr %oldLast, %node
  %newLast = select i1 %wasLast, ptr %previous, ptr %oldLast
  store ptr %newLast, ptr %last
  %noRight = icmp eq ptr %right, null
  br i1 %noRight, label %unlink, label %hasRight
hasRight:
  %noLeft = icmp eq ptr %left, null
  br i1 %noLeft, label %unlink, label %graft
graft:
  %next.left = getelementptr %"struct.std::_Rb_tree_node_base", ptr %next, i32 0, i32 2
  store ptr %left, ptr %next.left
  %left.parent = getelementptr %"struct.std::_Rb_tree_node_base", ptr %left, i32 0, i32 1
  store ptr %next, ptr %left.parent
  br label %unlink
unlink:
  %heir = phi ptr [ %left, %entry ], [ %right, %hasRight ], [ %right, %graft ]
  %root = getelementptr %"struct.std::_Rb_tree_node_base", ptr %header, i32 0, i32 1
  %parent.left = getelementptr %"struct.std::_Rb_tree_node_base", ptr %parent, i32 0, i32 2
  %parent.right = getelementptr %"struct.std::_Rb_tree_node_base", ptr %parent, i32 0, i32 3
  %sibling = load ptr, ptr %parent.left
  %wasLeft = icmp eq ptr %sibling, %node
  %side = select i1 %wasLeft, ptr %parent.left, ptr %parent.right
  %wasRoot = icmp eq ptr %parent, %header
  %link = select i1 %wasRoot, ptr %root, ptr %side
  store ptr %heir, ptr %link
  %noHeir = icmp eq ptr %heir, null
  br i1 %noHeir, label %done, label %reparent
reparent:
  %heir.parent = getelementptr %"struct.std::_Rb_tree_node_base", ptr %heir, i32 0, i32 1
  store ptr %parent, ptr %heir.parent
  br label %done
done:
  ret ptr %node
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

; Moves the nodes from first up to last in front of position.
define void @_ZNSt8__detail15_List_node_base11_M_transferEPS0_S1_(ptr %position, ptr %first, ptr %last) #0 {
  %same = icmp eq ptr %position, %last
  br i1 %same, label %done, label %move
move:
  %position.previous = getelementptr %"struct.std::__detail::_List_node_base", ptr %position, i32 0, i32 1
  %first.previous = getelementptr %"struct.std::__detail::_List_node_base", ptr %first, i32 0, i32 1
  %last.previous = getelementptr %"struct.std::__detail::_List_node_base", ptr %last, i32 0, i32 1
  %before = load ptr, ptr %first.previous
  %tail = load ptr, ptr %last.previous
  store ptr %last, ptr %before
  store ptr %before, ptr %last.previous
  %after = load ptr, ptr %position.previous
  store ptr %first, ptr %after
  store ptr %after, ptr %first.previous
  store ptr %position, ptr %tail
  store ptr %tail, ptr %position.previous
  br label %done
done:
  ret void
}

; adopt makes a head the one of the ring that another had, given its first and last node.
define internal void @_ZSt5adopt(ptr %head, ptr %old, ptr %first, ptr %last) #0 {
  %empty = icmp eq ptr %first, %old
  %next = select i1 %empty, ptr %head, ptr %first
  %previous = select i1 %empty, ptr %head, ptr %last
  %head.previous = getelementptr %"struct.std::__detail::_List_node_base", ptr %head, i32 0, i32 1
  store ptr %next, ptr %head
  store ptr %previous, ptr %head.previous
  %next.previous = getelementptr %"struct.std::__detail::_List_node_base", ptr %next, i32 0, i32 1
  store ptr %head, ptr %next.previous
  store ptr %head, ptr %previous
  ret void
}

define void @_ZNSt8__detail15_List_node_base4swapERS0_S1_(ptr %a, ptr %b) #0 {
  %a.previous = getelementptr %"struct.std::__detail::_List_node_base", ptr %a, i32 0, i32 1
  %b.previous = getelementptr %"struct.std::__detail::_List_node_base", ptr %b, i32 0, i32 1
  %a.first = load ptr, ptr %a
  %a.last = load ptr, ptr %a.previous
  %b.first = load ptr, ptr %b
  %b.last = load ptr, ptr %b.previous
  call void @_ZSt5adopt(ptr %a, ptr %b, ptr %b.first, ptr %b.last)
  call void @_ZSt5adopt(ptr %b, ptr %a, ptr %a.first, ptr %a.last)
  ret void
}

define void @_ZNSt8__detail15_List_node_base10_M_reverseEv(ptr %head) #0 {
entry:
  br label %turn
turn:
  %node = phi ptr [ %head, %entry ], [ %next, %turn ]
  %node.previous = getelementptr %"struct.std::__detail::_List_node_base", ptr %node, i32 0, i32 1
  %next = load ptr, ptr %node
  %previous = load ptr, ptr %node.previous
  store ptr %previous, ptr %node
  store ptr %next, ptr %node.previous
  %round = icmp eq ptr %next, %head
  br i1 %round, label %done, label %turn
done:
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
