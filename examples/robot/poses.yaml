# Positions are metres in the map frame. A pose with no orientation faces the way of arrival.
poses:
  - name: reception
    pose:
      position: {x: -0.3, y: -2.6, z: 0.0}
      orientation: {x: 0.0, y: 0.0, z: 1.0, w: 0.0}
  - name: lab
    pose:
      position: {x: 10.6, y: 2.9, z: 0.0}
      orientation: {x: 0.0, y: 0.0, z: 0.707107, w: 0.707107}
  - name: shelves
    pose:
      position: {x: 4.1, y: -1.4, z: 0.0}
      orientation: {x: 0.0, y: 0.0, z: -0.707107, w: 0.707107}
  - name: desk
    pose:
      position: {x: 3.2, y: 3.3, z: 0.0}
      orientation: {x: 0.0, y: 0.0, z: -0.707107, w: 0.707107}
  - name: store
    pose:
      position: {x: 10.3, y: -1.9, z: 0.0}
  - name: kitchen
    pose:
      position: {x: 7.2, y: -1.7, z: 0.0}
      orientation: {x: 0.0, y: 0.0, z: 1.0, w: 0.0}
  - name: meeting
    pose:
      position: {x: 6.7, y: 3.6, z: 0.0}
  - name: printer
    pose:
      position: {x: 1.7, y: 3.5, z: 0.0}
