// Only the device's compile reads this, and a change must still cause a rebuild.
