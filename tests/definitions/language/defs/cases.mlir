// Parameters: required, optional, with defaults, and lists.
"t.a"() {a = !def.token, b = !def.ptr<f32>, c = !def.ptr<!def.ptr<i8>, 3>} : () -> ()

"t.a"() {a = !def.list<[] ()>, b = !def.list<[1, 2] (f32, i1) label "x" count 3>} : () -> ()

"t.a"() {a = !def.list<[1] (f32) count 1>} : () -> ()
// prints: "t.a"() {a = !def.list<[1] (f32)>} : () -> ()

// With no format, the parameters stand in order. One that is left out keeps its place if it must.
"t.a"() {a = !def.plain<red, "x", "y">, b = !def.plain<1, 3, "1st", "x">, c = !def.plain<, 3, red, "x">} : () -> ()

"t.a"() {a = !def.choice<loose any>, b = !def.choice<packed bits 8>} : () -> ()

// What follows a group is spaced as if the group were absent, unless that would join two words.
"t.a"() {a = !def.marked<4>, b = !def.marked<at 1,4>, c = !def.marked<wide 4>, d = !def.marked<at 1,wide 4>} : () -> ()

"t.a"() {a = !def.nested<<f32>, !def.ptr<i8, 1>, <stride = 1>>} : () -> ()

"t.a"() {a = !def.ptr<>} : () -> ()
// error: expected a type, found '>'

"t.a"() {a = !def.ptr<f32, 16>} : () -> ()
// error: '!def.ptr' type parameter `space` should be an integer of type i32 whose value is 0 to 15, but is 16 : i32

"t.a"() {a = !def.ptr<() -> ()>} : () -> ()
// error: '!def.ptr' type cannot point to a function

"t.a"() {a = !def.token<1>} : () -> ()
// error: expected ',' or '}', found '<'

"t.a"() {a = !def.pointer<f32>} : () -> ()
// error: dialect 'def' has no type 'pointer'

// `struct` takes its members in any order.
"t.a"() {a = #def.layout<access = run, read, offset = 0, stride = 4, side = right>} : () -> ()
// prints: "t.a"() {a = #def.layout<stride = 4, side = right, access = read, run>} : () -> ()

"t.a"() {a = #def.layout<offset = 1>} : () -> ()
// error: the parameter `stride` is missing

"t.a"() {a = #def.layout<stride = 1, stride = 2>} : () -> ()
// error: the parameter `stride` is given more than once

"t.a"() {a = #def.layout<stride = 1, colour = red>} : () -> ()
// error: expected one of the parameters [stride, offset, side, access], found 'colour'

"t.a"() {a = #def.layout<stride = 0>} : () -> ()
// error: '#def.layout' attribute needs a stride

"t.a"() {a = #def.zero : tensor<2xf32>} : () -> ()

// Custom directives, and a type's own syntax.
"t.a"() {a = !def.grid<2x3xf32>, b = #def.window<"w", sizes = 2x, rank = high>, c = !def.handle<id 3>} : () -> ()

"t.a"() {a = !def.grid<2xi32>} : () -> ()
// error: '!def.grid' type parameter `element` should be a type that is a float, but is i32

"t.a"() {a = !def.handle<3>} : () -> ()
// error: expected 'id', found '3'

// Aliases.
#target = #def.target<"arm">
#target1 = #def.target<"x86">
"t.a"() {a = #target, b = #target1, c = [#target]} : () -> ()

!null = !def.handle<id 0>
"t.a"() {a = !null, b = !def.ptr<!null>} : () -> ()

// Enums and flags, in each of their storages.
"t.a"() {a = #def.color<dark_green>, b = #def.color<"1st">, c = #def<side left>, d = #def.access<none>} : () -> ()

"t.a"() {a = #def.access<write, run, read>} : () -> ()
// prints: "t.a"() {a = #def.access<edit, run>} : () -> ()

// As in MLIR, a bare enum brings a space of its own.
def.use color <red> side  left rank high access <edit> edges top
def.use edges "top|bottom" colors [#def.color<red>] layout <stride = 1> ptr !def.ptr<i1>

"def.use"() <{access = #def.access<read, run>, edges = 2 : i32, rank = 1 : i8}> : () -> ()
// prints: def.use rank low edges bottom

def.use color <blue>
// error: expected one of [red, dark_green, 1st], found 'blue'

"def.use"() <{rank = 3 : i8}> : () -> ()
// error: 'def.use' op attribute `rank` should be an integer of type i8 whose value is 1 (low) or 2 (high), but is 3 : i8

"def.use"() <{edges = 4 : i32}> : () -> ()
// error: 'def.use' op attribute `edges` should be an integer of type i32 whose flags are 1 (top) or 2 (bottom), but is 4 : i32

"def.use"() <{color = #def<side left>}> : () -> ()
// error: 'def.use' op attribute `color` should be #def.color, but is #def<side left>

// Types as constraints.
%0 = "t.a"() : () -> !def.ptr<i1>
%1 = def.wait %0 : <i1>, %0 : !def.ptr<i1>
"t.use"(%1) : (!def.token) -> ()

%0 = "def.wait"(%int) : (i32) -> !def.token
// error: 'def.wait' op operand `pointer` should be !def.ptr, but is i32

%0 = "t.a"() : () -> !def.ptr<i1>
%1 = def.wait %0 : <i1>, %int : i32
// error: 'def.wait' op operand `sized` should be a type that implements `Size`, but is i32
