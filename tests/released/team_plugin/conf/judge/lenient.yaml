name: lenient
mark: 4
