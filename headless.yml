# For selene: what the VM of the headless engine has beyond selene's own list for Luau.
globals:
  vector:
    any: true
  math.lerp:
    args:
      - type: number
      - type: number
      - type: number
  # The example game and the test runner are scripts for Roblox, and see these too.
  game:
    any: true
  workspace:
    any: true
  script:
    any: true
  task:
    any: true
  Instance:
    any: true
  Vector3:
    any: true
