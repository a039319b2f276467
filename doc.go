// Package gridtour finds the shortest route that serves many stops on a grid map with
// obstacles, and proves it shortest or says how close it is.
//
// Describe a [Problem] and pass it to [Solve]. For many problems on one map, keep a
// [Planner]. [Check] walks any result again, with none of the search code. Package
// grid builds maps in memory, package mapfile reads them from files, and package problemfile reads whole problems.
//
// A problem may also have [Limits] on loads, range and time, several of [Vehicle], and some of [Depot] and [Shipment].
//
// Having no route and running out of time are both a [Status], not errors. An error is
// an [InputError] unless a function says otherwise.
package gridtour
