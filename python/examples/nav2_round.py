"""Drives a ROS 2 robot on the shortest round through some places: nav2_round.py MAP.yaml.

NOT RUN: this is written for Nav2's simple commander, and has been tried on no robot or simulator.
"""

import sys

import rclpy
from geometry_msgs.msg import PoseStamped
from nav2_simple_commander.robot_navigator import BasicNavigator

import gridtour

DOCK = (0.0, 0.0)
PLACES = {"printer": (1.7, 3.5), "desk": (3.175, 3.025)}


def pose_at(x: float, y: float) -> PoseStamped:
    pose = PoseStamped()
    pose.header.frame_id = "map"
    pose.pose.position.x, pose.pose.position.y = float(x), float(y)
    pose.pose.orientation.w = 1.0
    return pose


def main(map_path: str) -> None:
    stops = [{"name": name, "at": at} for name, at in PLACES.items()]
    result = gridtour.solve({"map": map_path, "radius": 0.22, "start": DOCK, "stops": stops, "return": True})
    if "visits" not in result:
        sys.exit(result["reason"])

    rclpy.init()
    navigator = BasicNavigator()
    navigator.waitUntilNav2Active()
    navigator.followWaypoints([*(pose_at(*PLACES[visit["name"]]) for visit in result["visits"]), pose_at(*DOCK)])
    while not navigator.isTaskComplete():  # each call waits a moment
        pass
    print(navigator.getResult())
    rclpy.shutdown()


if __name__ == "__main__":
    main(sys.argv[1])
