define void @f(ptr %0) {
  ret void
}
