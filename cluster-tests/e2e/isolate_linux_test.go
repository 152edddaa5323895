package e2e

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"unsafe"
)

const isolatedVariable = "TRUEDRIFT_E2E_ISOLATED"

// isolate runs the suite again in a network namespace that has only loopback, and exits with it.
// Argo CD's controller always listens on every interface, and this leaves it no other.
func isolate() error {
	if os.Getenv(isolatedVariable) != "" {
		return raiseLoopback()
	}
	runtime.LockOSThread() // The parent-death signal follows the thread.
	suite := exec.Command("/proc/self/exe", os.Args[1:]...)
	suite.Env = append(os.Environ(), isolatedVariable+"=true")
	suite.Stdout, suite.Stderr = os.Stdout, os.Stderr
	suite.SysProcAttr = &syscall.SysProcAttr{
		// When the first process of a PID namespace ends, so does every server that it started.
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET | syscall.CLONE_NEWPID,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		Pdeathsig:   syscall.SIGKILL,
	}
	if err := suite.Start(); err != nil {
		return err
	}
	suite.Wait()
	os.Exit(suite.ProcessState.ExitCode())
	return nil
}

// raiseLoopback does what `ip link set lo up` does.
func raiseLoopback() error {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer syscall.Close(socket)
	request := struct {
		name  [syscall.IFNAMSIZ]byte
		flags uint16
		_     [22]byte
	}{name: [syscall.IFNAMSIZ]byte{'l', 'o'}, flags: syscall.IFF_UP}
	_, _, errno := syscall.Syscall(
		syscall.SYS_IOCTL, uintptr(socket), syscall.SIOCSIFFLAGS, uintptr(unsafe.Pointer(&request)))
	if errno != 0 {
		return errno
	}
	return nil
}
